# Written by: flakegen bundle research fetch memory open-library time
# Start one server with: docker compose --progress quiet run --rm -T mcp-fetch
# Each flake reads the .env in its own folder.
name: bundle-research
x-description: "Read the web, look up books and keep what was learnt between sessions"
include:
  - ../../fetch/compose.yaml
  - ../../memory/compose.yaml
  - ../../open-library/compose.yaml
  - ../../time/compose.yaml
