name: bigquery
description: Run SQL queries on Google BigQuery, and list and describe its tables
category: database
keywords: [gcp, google cloud, data warehouse, analytics]
upstream:
  package: mcp-server-bigquery
  package_version: 0.3.2
  license: MIT
runner: python
build:
  entrypoint: [mcp-server-bigquery]
env:
  - {name: BIGQUERY_PROJECT, required: true, description: The project's ID}
  - {name: BIGQUERY_LOCATION, required: true, description: "The data's location, such as US or europe-west9"}
  - {name: GOOGLE_APPLICATION_CREDENTIALS, required: true, file: read, description: "A service account's key or your own login, such as ~/.config/gcloud/application_default_credentials.json"}
  - {name: BIGQUERY_DATASETS, description: "The datasets whose tables are listed, such as sales,stock. The default is all"}
  - {name: BIGQUERY_TIMEOUT, description: The seconds to wait for a query. The default is no limit}
credentials:
  one_of:
    - [GOOGLE_APPLICATION_CREDENTIALS]
network: ["*.googleapis.com"]
waivers:
  - check: unmarked-secret
    reason: GOOGLE_APPLICATION_CREDENTIALS is the path of a file, not its contents.
tools:
  - execute-query
  - list-tables
  - describe-table
smoke:
  env: {BIGQUERY_PROJECT: placeholder, BIGQUERY_LOCATION: US, GOOGLE_APPLICATION_CREDENTIALS: /smoke/credentials.json}
  setup: |
    echo '{"type": "authorized_user", "client_id": "placeholder", "client_secret": "placeholder", "refresh_token": "placeholder"}' >/smoke/credentials.json
  reaches:
    - {tool: list-tables, host: oauth2.googleapis.com}
publish_image: true
