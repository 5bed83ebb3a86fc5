name: gcp-observability
description: Read logs, metrics, traces and alerts in Google Cloud
category: observability
keywords: [stackdriver, monitoring]
upstream:
  repo: https://github.com/googleapis/gcloud-mcp
  package: "@google-cloud/observability-mcp"
  package_version: "0.2.3"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@google-cloud/observability-mcp/dist/bundle.js]
env:
  - name: GOOGLE_APPLICATION_CREDENTIALS
    required: true
    file: read
    description: A credentials file, such as ~/.config/gcloud/application_default_credentials.json
credentials:
  one_of:
    - [GOOGLE_APPLICATION_CREDENTIALS]
mounts:
  - name: files
    target: /files
    optional: true
    description: Under plain Compose, the folder with the credentials file
tools:
  - list_log_entries
  - list_log_names
  - list_buckets
  - list_views
  - list_sinks
  - list_log_scopes
  - list_metric_descriptors
  - list_time_series
  - list_alert_policies
  - list_alerts
  - list_traces
  - get_trace
  - list_group_stats
smoke:
  env:
    GOOGLE_APPLICATION_CREDENTIALS: /smoke/placeholder.json
  setup: |
    echo '{"type": "authorized_user", "client_id": "placeholder", "client_secret": "placeholder", "refresh_token": "placeholder"}' >/smoke/placeholder.json
  reaches:
    - {tool: list_log_names, args: {parent: projects/placeholder}, host: oauth2.googleapis.com}
publish_image: true
waivers:
  - check: unmarked-secret
    reason: GOOGLE_APPLICATION_CREDENTIALS is the path of a file, not its contents.
