# From the repository's root: docker build -f deploy/docker/Dockerfile -t muster .
FROM debian:12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates
COPY . /src
RUN /src/scripts/package

FROM debian:12-slim
# The user has a fixed number, for volumes and for Kubernetes.
RUN --mount=from=build,source=/src/build/package,target=/package \
    groupadd --gid 27420 muster \
    && useradd --uid 27420 --gid muster --home-dir /var/lib/muster --shell /usr/sbin/nologin muster \
    && apt-get update \
    && apt-get install -y --no-install-recommends /package/muster_*.deb \
    && rm -rf /var/lib/apt/lists/*
USER 27420:27420
ENV MUSTER_CONFIG=/etc/muster/muster.yaml MUSTER_DATA_DIR=/var/lib/muster
VOLUME /var/lib/muster
EXPOSE 27420/udp 27420/tcp
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["muster", "admin", "status"]
ENTRYPOINT ["muster"]
CMD ["serve"]
