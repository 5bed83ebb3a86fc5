name: datadog
description: Query Datadog logs, metrics, traces, monitors and incidents, and manage downtimes
category: observability
keywords: [apm, rum, dashboards, alerts]
upstream:
  repo: https://github.com/winor30/mcp-server-datadog
  package: "@winor30/mcp-server-datadog"
  package_version: 1.8.0
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@winor30/mcp-server-datadog/build/index.js]
env:
  - {name: DATADOG_API_KEY, required: true, secret: true, description: Your Datadog API key}
  - {name: DATADOG_APP_KEY, required: true, secret: true, description: Your Datadog application key}
  - {name: DATADOG_SITE, description: "Your Datadog site, such as datadoghq.eu. The default is datadoghq.com"}
  - {name: DATADOG_SUBDOMAIN, description: The subdomain to call in place of api}
  - {name: DATADOG_STORAGE_TIER, description: "The tier in which to search logs: indexes, online-archives or flex"}
network: ["*.datadoghq.com", "*.datadoghq.eu", "*.ddog-gov.com"]
tools:
  - list_incidents
  - get_incident
  - query_metrics
  - get_logs
  - get_all_services
  - get_monitors
  - list_dashboards
  - get_dashboard
  - list_traces
  - mute_host
  - unmute_host
  - list_hosts
  - get_active_hosts_count
  - list_downtimes
  - schedule_downtime
  - cancel_downtime
  - get_rum_applications
  - get_rum_events
  - get_rum_grouped_event_count
  - get_rum_page_performance
  - get_rum_page_waterfall
smoke:
  env: {DATADOG_API_KEY: placeholder, DATADOG_APP_KEY: placeholder}
  reaches:
    - {tool: list_incidents, host: api.datadoghq.com}
publish_image: true
