FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/cribbage UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
WORKDIR /src
COPY pyproject.toml uv.lock README.md ./
COPY bot bot
COPY engine engine
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home cribbage && install -d -o cribbage -g cribbage /data
COPY --from=build /opt/cribbage /opt/cribbage
ENV PATH=/opt/cribbage/bin:$PATH CRIBBAGE_DATABASE=/data/cribbage.db NUMBA_CACHE_DIR=/data/.numba
USER cribbage
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s CMD ["cribbage", "status"]
ENTRYPOINT ["cribbage"]
CMD ["run"]
