ARG BASE=python:3.12-slim
FROM ${BASE} AS build

WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY render render
COPY rules rules
RUN python3 -m venv /opt/navarch \
    && /opt/navarch/bin/pip install --no-cache-dir --disable-pip-version-check -c constraints.txt .

FROM ${BASE}

RUN useradd --uid 10001 --home-dir /data navarch && install -d -o navarch /data
COPY --from=build /opt/navarch /opt/navarch
ENV PATH=/opt/navarch/bin:/usr/local/bin:/usr/bin:/bin NAVARCH_DB=/data/navarch.db PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data

HEALTHCHECK --interval=1m --timeout=20s --start-period=2m CMD ["navarch", "health"]

# The exec form makes Navarch itself receive SIGTERM, and stop cleanly.
ENTRYPOINT ["navarch"]
CMD ["run"]
