name: grafana
description: Query Grafana's dashboards, data sources and alerts
category: observability
keywords: [monitoring, loki, metrics, logs]
upstream:
  repo: https://github.com/grafana/mcp-grafana
  package: mcp-grafana
  package_version: "2.1.1"
  license: Apache-2.0
runner: python
build:
  entrypoint: [mcp-grafana]
env:
  - name: GRAFANA_URL
    required: true
    description: Your Grafana, such as http://localhost:3000
  - name: GRAFANA_SERVICE_ACCOUNT_TOKEN
    secret: true
    description: A service account's token, instead of a login
  - name: GRAFANA_USERNAME
    description: A user
  - name: GRAFANA_PASSWORD
    secret: true
    description: Its password
  - name: GRAFANA_ORG_ID
    description: The organization's number, such as 1
  - name: GRAFANA_SERVICE_ACCOUNT_TOKEN_FILE
    file: read
    description: A file that contains the token
credentials:
  one_of:
    - [GRAFANA_SERVICE_ACCOUNT_TOKEN]
    - [GRAFANA_USERNAME, GRAFANA_PASSWORD]
    - [GRAFANA_SERVICE_ACCOUNT_TOKEN_FILE]
tools:
  - add_activity_to_incident
  - alerting_manage_routing
  - alerting_routing_write
  - alerting_rules_read
  - alerting_rules_write
  - alerting_silences_read
  - alerting_silences_write
  - analyze_loki_labels
  - check_datasources_health
  - create_annotation
  - create_datasource
  - create_folder
  - create_incident
  - create_snapshot
  - delete_annotation
  - delete_snapshot
  - diff_tempo_traces
  - generate_deeplink
  - get_alert_group
  - get_annotation_tags
  - get_annotations
  - get_assertions
  - get_current_oncall_users
  - get_dashboard_by_uid
  - get_dashboard_panel_queries
  - get_dashboard_property
  - get_dashboard_summary
  - get_datasource
  - get_doc
  - get_incident
  - get_oncall_shift
  - get_panel_image
  - get_plugin
  - get_snapshot
  - get_tempo_trace
  - get_tempo_traceql_docs
  - grafana_api_request
  - install_plugin
  - list_alert_groups
  - list_dashboard_versions
  - list_datasources
  - list_incident_custom_fields
  - list_incidents
  - list_loki_label_names
  - list_loki_label_values
  - list_oncall_schedules
  - list_oncall_teams
  - list_oncall_users
  - list_prometheus_label_names
  - list_prometheus_label_values
  - list_prometheus_metric_metadata
  - list_prometheus_metric_names
  - list_provisioning_repositories
  - list_pyroscope_label_names
  - list_pyroscope_label_values
  - list_pyroscope_profile_types
  - list_snapshots
  - list_tempo_attribute_names
  - list_tempo_attribute_values
  - query_loki_logs
  - query_loki_patterns
  - query_loki_stats
  - query_prometheus
  - query_prometheus_histogram
  - query_pyroscope
  - query_tempo_metrics
  - search_dashboards
  - search_docs
  - search_folders
  - search_plugin_information
  - search_tempo_traces
  - suggest_loki_alloy_label_config
  - update_alert_group
  - update_annotation
  - update_dashboard
  - update_datasource
  - update_incident
  - user_info
  - validate_provisioning_file
smoke:
  env:
    GRAFANA_URL: https://placeholder.invalid
  reaches:
    - {tool: list_alert_groups, host: placeholder.invalid}
publish_image: true
