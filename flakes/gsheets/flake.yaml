name: gsheets
description: Read, write and format Google Sheets, as a service account
category: productivity
keywords: [spreadsheet, cells]
upstream:
  repo: https://github.com/freema/mcp-gsheets
  package: mcp-gsheets
  package_version: "1.10.3"
  license: MIT
runner: node
build:
  # Many shells export GOOGLE_APPLICATION_CREDENTIALS, which the server would prefer to the key that it was given.
  entrypoint:
    - sh
    - -c
    - "[ -z \"$GOOGLE_SERVICE_ACCOUNT_KEY\" ] || unset GOOGLE_APPLICATION_CREDENTIALS; exec \"$0\" \"$@\""
    - node
    - node_modules/mcp-gsheets/dist/index.js
env:
  - name: GOOGLE_SERVICE_ACCOUNT_KEY
    secret: true
    description: The account's JSON key, on one line. Give this or GOOGLE_APPLICATION_CREDENTIALS
  - name: GOOGLE_PROJECT_ID
    description: Its project's ID, such as my-project-123. A key file needs it
  - name: GSHEETS_READ_ONLY
    description: With true, offers only the tools that read
  - name: GOOGLE_APPLICATION_CREDENTIALS
    file: read
    description: The account's key file
credentials:
  one_of:
    - [GOOGLE_APPLICATION_CREDENTIALS, GOOGLE_PROJECT_ID]
    - [GOOGLE_SERVICE_ACCOUNT_KEY]
waivers:
  - check: unmarked-secret
    reason: GOOGLE_APPLICATION_CREDENTIALS is the path of a file, not its contents.
tools:
  - sheets_check_access
  - sheets_get_values
  - sheets_batch_get_values
  - sheets_get_metadata
  - sheets_update_values
  - sheets_batch_update_values
  - sheets_append_values
  - sheets_clear_values
  - sheets_create_spreadsheet
  - sheets_insert_sheet
  - sheets_delete_sheet
  - sheets_duplicate_sheet
  - sheets_copy_to
  - sheets_update_sheet_properties
  - sheets_format_cells
  - sheets_update_borders
  - sheets_merge_cells
  - sheets_unmerge_cells
  - sheets_add_conditional_formatting
  - sheets_add_table
  - sheets_update_table
  - sheets_delete_table
  - sheets_get_tables
  - sheets_batch_delete_sheets
  - sheets_batch_format_cells
  - sheets_create_chart
  - sheets_update_chart
  - sheets_delete_chart
  - sheets_insert_link
  - sheets_insert_date
  - sheets_insert_rows
  - sheets_delete_columns
  - sheets_delete_rows
  - sheets_get_merged_cells
  - sheets_get_sheet_dimensions
  - sheets_get_sheet_formatting
  - sheets_get_conditional_formatting
  - sheets_get_full_sheet_snapshot
  - sheets_get_sheet_structure
  - sheets_get_formatting_compact
  - sheets_get_data_validation
  - sheets_get_basic_filter
  - sheets_get_border_map
  - sheets_compare_ranges
smoke:
  env:
    GOOGLE_APPLICATION_CREDENTIALS: /smoke/placeholder.json
    GOOGLE_PROJECT_ID: placeholder
  # The server signs its login before it connects, so it needs a well-formed key.
  setup: |
    node -e '
      const key = crypto.generateKeyPairSync("rsa", {modulusLength: 2048}).privateKey.export({type: "pkcs8", format: "pem"})
      console.log(JSON.stringify({type: "service_account", project_id: "placeholder", client_email: "placeholder@example.invalid", private_key: key}))
    ' >/smoke/placeholder.json
  reaches:
    - {tool: sheets_get_values, args: {spreadsheetId: placeholder, range: "Sheet1!A1:B2"}, host: oauth2.googleapis.com}
publish_image: true
