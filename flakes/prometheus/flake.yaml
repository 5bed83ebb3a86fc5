name: prometheus
description: Query Prometheus metrics
category: observability
keywords: [promql, monitoring, time series]
upstream:
  package: prometheus-mcp-server
  package_version: "1.6.2"
  license: MIT
runner: python
build:
  entrypoint: [prometheus-mcp-server]
env:
  - name: PROMETHEUS_URL
    required: true
    description: The server's URL, such as http://localhost:9090
  - name: PROMETHEUS_TOKEN
    secret: true
    description: A bearer token, instead of a login
  - name: PROMETHEUS_USERNAME
    description: A user
  - name: PROMETHEUS_PASSWORD
    secret: true
    description: Its password
  - name: ORG_ID
    description: The tenant
  - name: PROMETHEUS_CLIENT_CERT
    file: read
    description: The file of your client certificate
  - name: PROMETHEUS_CLIENT_KEY
    secret: true
    file: read
    description: The file of that certificate's key
tools:
  - health_check
  - execute_query
  - execute_range_query
  - list_metrics
  - get_metric_metadata
  - get_targets
smoke:
  env:
    PROMETHEUS_URL: https://placeholder.invalid
  reaches:
    - {tool: execute_query, host: placeholder.invalid}
publish_image: true
