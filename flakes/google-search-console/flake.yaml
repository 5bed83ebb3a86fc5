name: google-search-console
description: Query Google Search Console's search analytics, index status and sitemaps, as a service account
category: marketing
keywords: [seo, gsc, rankings, webmaster]
upstream:
  package: "mcp-server-gsc"
  package_version: "0.3.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/mcp-server-gsc/dist/index.js]
env:
  - {name: GOOGLE_APPLICATION_CREDENTIALS, required: true, file: read, description: The key file of a service account that you have added to the property}
credentials:
  one_of:
    - [GOOGLE_APPLICATION_CREDENTIALS]
network: [searchconsole.googleapis.com, www.googleapis.com, oauth2.googleapis.com]
waivers:
  - check: unmarked-secret
    reason: GOOGLE_APPLICATION_CREDENTIALS is the path of a file, not its contents.
tools:
  - list_sites
  - search_analytics
  - enhanced_search_analytics
  - detect_quick_wins
  - index_inspect
  - list_sitemaps
  - get_sitemap
  - submit_sitemap
smoke:
  env: {GOOGLE_APPLICATION_CREDENTIALS: /smoke/placeholder.json}
  setup: |
    echo '{"type": "authorized_user", "client_id": "placeholder", "client_secret": "placeholder", "refresh_token": "placeholder"}' >/smoke/placeholder.json
  reaches:
    - {tool: list_sites, host: oauth2.googleapis.com}
publish_image: true
