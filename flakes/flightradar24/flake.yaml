name: flightradar24
description: Track live and past flights, and look up airports and airlines, with Flightradar24
category: travel
keywords: [aircraft, aviation, planes, fr24]
upstream:
  repo: https://github.com/Flightradar24/fr24api-mcp
  package: "@flightradar24/fr24api-mcp"
  package_version: "1.0.2"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@flightradar24/fr24api-mcp/build/index.js]
env:
  - {name: FR24_API_KEY, required: true, secret: true, description: Your Flightradar24 API key}
network: [fr24api.flightradar24.com]
tools:
  - get_live_flights_positions_light
  - get_live_flights_positions_full
  - get_live_flights_count
  - get_historic_flights_positions_full
  - get_historic_flights_positions_light
  - get_historic_flights_count
  - get_flight_summary_full
  - get_flight_summary_light
  - get_flight_summary_count
  - get_flight_tracks
  - get_airline_info
  - get_airport_info_light
  - get_airport_info_full
  - get_historic_flight_events_full
  - get_historic_flight_events_light
smoke:
  env:
    FR24_API_KEY: placeholder
  reaches:
    - {tool: get_airline_info, args: {icao: SAS}, host: fr24api.flightradar24.com}
publish_image: true
