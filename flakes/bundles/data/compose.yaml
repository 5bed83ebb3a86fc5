# Written by: flakegen bundle data filesystem postgres sqlite
# Start one server with: docker compose --progress quiet run --rm -T mcp-filesystem
# Each flake reads the .env in its own folder.
name: bundle-data
x-description: "Query PostgreSQL, analyse in SQLite and write the results to a folder"
include:
  - ../../filesystem/compose.yaml
  - ../../postgres/compose.yaml
  - ../../sqlite/compose.yaml
