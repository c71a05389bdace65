FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/stolik && /opt/stolik/bin/pip install --no-deps -r requirements.txt
COPY . .
RUN /opt/stolik/bin/pip install --no-deps .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home stolik && install -d -m 700 -o stolik /data
COPY --from=build /opt/stolik /opt/stolik
ENV PATH=/opt/stolik/bin:$PATH STOLIK_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:%s/healthz' % (os.getenv('PORT') or 8000), timeout=4)"]
CMD ["stolik", "serve", "--host", "0.0.0.0"]
