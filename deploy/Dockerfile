# From the repository's root: docker build -f deploy/Dockerfile -t darkwind .

FROM debian:12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl
WORKDIR /source
COPY . .
ENV DW_CACHE_DIR=/cache
RUN --mount=type=cache,target=/cache \
    mkdir /opt/darkwind && tar -xzf "$(./dw package)" -C /opt/darkwind --strip-components=1

FROM debian:12-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 darkwind && install -d -o darkwind -m 700 /data
COPY --from=build /opt/darkwind /opt/darkwind
ENV PATH=/opt/darkwind/bin:$PATH DW_HTTP_HOST=0.0.0.0 DW_DATA_DIR=/data
USER darkwind
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["darkwind"]
CMD ["serve"]
