name: google-calendar
description: Read and change Google Calendar events, after a login through the manage-accounts tool
category: productivity
keywords: [meetings, schedule, appointments, gcal]
upstream:
  repo: https://github.com/nspady/google-calendar-mcp
  package: "@cocal/google-calendar-mcp"
  package_version: "2.6.3"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@cocal/google-calendar-mcp/build/index.js]
env:
  - name: GOOGLE_OAUTH_CREDENTIALS
    required: true
    file: read
    description: The OAuth client's JSON file from the Google Cloud console, such as ~/gcp-oauth.keys.json
  - name: GOOGLE_CALENDAR_MCP_TOKEN_PATH
    default: /files/tokens.json
    file: write
    description: The tokens' file, if you want one of your own
credentials:
  login: true
mounts:
  - name: files
    target: /files
    writable: true
    optional: true
    description: Where the tokens are kept. Under plain Compose, it also contains the OAuth client's file
tools:
  - list-calendars
  - list-events
  - search-events
  - get-event
  - list-colors
  - create-event
  - create-events
  - update-event
  - delete-event
  - get-freebusy
  - get-current-time
  - respond-to-event
  - manage-accounts
smoke:
  env:
    GOOGLE_OAUTH_CREDENTIALS: /smoke/placeholder.json
  setup: |
    echo '{"installed": {"client_id": "placeholder", "client_secret": "placeholder", "redirect_uris": ["http://localhost"]}}' >/smoke/placeholder.json
    echo '{"normal": {"access_token": "placeholder", "refresh_token": "placeholder", "expiry_date": 4102444800000}}' >/files/tokens.json
  reaches:
    - {tool: list-calendars, args: {}, host: www.googleapis.com}
publish_image: true
callback_ports: [3500]
waivers:
  - check: unmarked-secret
    reason: GOOGLE_OAUTH_CREDENTIALS is the path of a file, not its contents.
