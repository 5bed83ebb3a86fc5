name: secops
description: Search events and alerts, and manage detection rules, parsers and feeds, in Google Security Operations
category: security
keywords: [chronicle, siem, udm, threat detection, gcp]
upstream:
  repo: https://github.com/google/mcp-security
  package: secops-mcp
  package_version: 0.7.1
  license: Apache-2.0 # The package names none, but its source files do.
runner: python
build:
  entrypoint: [secops-mcp]
filter_stdout: true
env:
  - {name: CHRONICLE_PROJECT_ID, required: true, description: The ID of your Google Cloud project}
  - {name: CHRONICLE_CUSTOMER_ID, required: true, description: "Your instance's customer ID, which is a UUID"}
  - {name: CHRONICLE_REGION, description: "Its region, such as europe. The default is us"}
  - {name: GOOGLE_APPLICATION_CREDENTIALS, required: true, file: read, description: "A service account's key or your own login, such as ~/.config/gcloud/application_default_credentials.json"}
credentials:
  one_of:
    - [GOOGLE_APPLICATION_CREDENTIALS]
network: ["*.googleapis.com"]
waivers:
  - check: unmarked-secret
    reason: GOOGLE_APPLICATION_CREDENTIALS is the path of a file, not its contents.
tools:
  - list_curated_rules
  - get_curated_rule
  - get_curated_rule_by_name
  - search_curated_detections
  - list_curated_rule_sets
  - get_curated_rule_set
  - list_curated_rule_set_deployments
  - update_curated_rule_set_deployment
  - create_data_table
  - add_rows_to_data_table
  - list_data_table_rows
  - delete_data_table_rows
  - lookup_entity
  - list_feeds
  - get_feed
  - create_feed
  - update_feed
  - enable_feed
  - disable_feed
  - delete_feed
  - generate_feed_secret
  - list_investigations
  - get_investigation
  - trigger_investigation
  - fetch_associated_investigations
  - get_ioc_matches
  - ingest_raw_log
  - ingest_udm_events
  - get_available_log_types
  - create_parser
  - get_parser
  - list_parsers
  - activate_parser
  - deactivate_parser
  - run_parser_against_sample_logs
  - create_reference_list
  - get_reference_list
  - update_reference_list
  - create_rule_exclusion
  - get_rule_exclusion
  - list_rule_exclusions
  - patch_rule_exclusion
  - update_rule_exclusion_deployment
  - compute_rule_exclusion_activity
  - search_udm
  - get_security_alerts
  - get_security_alert_by_id
  - do_update_security_alert
  - search_security_events
  - list_security_rules
  - search_security_rules
  - get_detection_rule
  - get_rule_detections
  - list_rule_errors
  - create_rule
  - test_rule
  - validate_rule
  - create_retrohunt
  - get_retrohunt
  - search_rule_alerts
  - get_threat_intel
  - export_udm_search_csv
  - find_udm_field_values
  - create_watchlist
  - update_watchlist
  - delete_watchlist
  - get_watchlist
  - list_watchlists
smoke:
  env: {CHRONICLE_PROJECT_ID: placeholder, CHRONICLE_CUSTOMER_ID: placeholder, GOOGLE_APPLICATION_CREDENTIALS: /smoke/credentials.json}
  setup: |
    echo '{"type": "authorized_user", "client_id": "placeholder", "client_secret": "placeholder", "refresh_token": "placeholder"}' >/smoke/credentials.json
  reaches:
    - {tool: list_feeds, host: oauth2.googleapis.com}
