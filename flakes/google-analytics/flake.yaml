name: google-analytics
description: Run reports and read account and property settings in Google Analytics
category: marketing
keywords: [ga4, traffic, visitors, website]
upstream:
  repo: https://github.com/googleanalytics/google-analytics-mcp
  package: analytics-mcp
  package_version: "0.8.0"
  license: Apache-2.0
runner: python
build:
  # The server takes its switch only as an argument.
  entrypoint:
    - sh
    - -c
    - '[ "$GOOGLE_ANALYTICS_ALLOW_WRITE" != true ] || set -- "$@" --allow-write; exec "$0" "$@"'
    - analytics-mcp
env:
  - name: GOOGLE_APPLICATION_CREDENTIALS
    required: true
    file: read
    description: A credentials file with the scope analytics.readonly, such as ~/.config/gcloud/application_default_credentials.json
  - name: GOOGLE_CLOUD_PROJECT
    description: The ID of the project in which the Analytics APIs are enabled
  - name: GOOGLE_ANALYTICS_ALLOW_WRITE
    description: With true, allows the tools that write. They need the scope analytics.edit
credentials:
  one_of:
    - [GOOGLE_APPLICATION_CREDENTIALS]
network: ["*.googleapis.com"]
waivers:
  - check: unmarked-secret
    reason: GOOGLE_APPLICATION_CREDENTIALS is the path of a file, not its contents.
tools:
  - get_account_summaries
  - list_google_ads_links
  - get_property_details
  - list_property_annotations
  - get_custom_dimensions_and_metrics
  - run_report
  - run_realtime_report
  - run_funnel_report
  - run_conversions_report
smoke:
  env: {GOOGLE_APPLICATION_CREDENTIALS: /smoke/credentials.json, GOOGLE_CLOUD_PROJECT: placeholder}
  setup: |
    echo '{"type": "authorized_user", "client_id": "placeholder", "client_secret": "placeholder", "refresh_token": "placeholder"}' >/smoke/credentials.json
  reaches:
    - {tool: get_account_summaries, host: analyticsadmin.googleapis.com}
publish_image: true
