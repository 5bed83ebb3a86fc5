name: openstreetmap
description: Find addresses, nearby places and routes in OpenStreetMap's data, with a community server
category: maps
keywords: [osm, geocode, directions, nominatim, overpass]
upstream:
  package: osm-mcp-server
  package_version: "0.1.1"
  license: MIT
runner: python
build:
  entrypoint: [osm-mcp-server]
network: ["*.openstreetmap.org", overpass-api.de, router.project-osrm.org, tile.thunderforest.com]
tools:
  - geocode_address
  - reverse_geocode
  - find_nearby_places
  - get_route_directions
  - search_category
  - suggest_meeting_point
  - explore_area
  - find_schools_nearby
  - analyze_commute
  - find_ev_charging_stations
  - analyze_neighborhood
  - find_parking_facilities
smoke:
  reaches:
    - {tool: geocode_address, args: {address: Berlin}, host: nominatim.openstreetmap.org}
    - {tool: get_route_directions, host: router.project-osrm.org}
publish_image: true
