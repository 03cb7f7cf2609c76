FROM python:3.15-slim AS build
COPY . /source
RUN python -m venv /opt/scarbook \
    && /opt/scarbook/bin/pip install --no-cache-dir -c /source/constraints.txt '/source[discord,postgres]'

FROM python:3.15-slim
COPY --from=build /opt/scarbook /opt/scarbook
RUN useradd --uid 10001 --create-home scarbook
USER scarbook
WORKDIR /home/scarbook
ENV PATH=/opt/scarbook/bin:$PATH
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=6s --start-period=20s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')"]
CMD ["scarbook", "serve", "--host", "0.0.0.0"]
