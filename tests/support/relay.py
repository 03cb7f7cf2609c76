"""A relay on loopback in front of the tests' own PostgreSQL, which can lose the reply to a commit."""

import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


class Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target, self.port = port, self.server_address[1]
        self.losing = None
        """Set for the next commit that writes: `hang-up` cuts the connection, `silence` leaves it open."""

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target)) as database:
            Thread(target=self._forward, args=(database,), daemon=True).start()
            wrote = False
            while reply := database.recv(65536):
                wrote, committed = wrote or b"INSERT 0" in reply, b"COMMIT\0" in reply
                if wrote and committed and (losing := self.server.losing):
                    self.server.losing = None
                    while losing == "silence" and database.recv(65536):
                        pass
                    return
                wrote = wrote and not committed
                self.request.sendall(reply)

    def _forward(self, database):
        with suppress(OSError):
            while query := self.request.recv(65536):
                database.sendall(query)
            database.shutdown(socket.SHUT_RDWR)
