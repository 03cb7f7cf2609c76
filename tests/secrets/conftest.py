from tests.support.playing import play

__all__ = ["play"]
