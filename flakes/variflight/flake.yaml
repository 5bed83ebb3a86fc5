name: variflight
description: Look up flight schedules, status, connections and fares with VariFlight
category: travel
keywords: [airline, airport, tickets, aviation]
upstream:
  package: "@variflight-ai/variflight-mcp"
  package_version: "1.0.3"
  license: ISC
runner: node
build:
  entrypoint: [node, node_modules/@variflight-ai/variflight-mcp/dist/index.js]
env:
  - {name: VARIFLIGHT_API_KEY, required: true, secret: true, description: Your VariFlight key}
network: [mcp.variflight.com]
tools:
  - searchFlightsByDepArr
  - searchFlightsByNumber
  - getFlightTransferInfo
  - flightHappinessIndex
  - getRealtimeLocationByAnum
  - getTodayDate
  - getFutureWeatherByAirport
  - searchFlightItineraries
  - getFlightPriceByCities
smoke:
  env:
    VARIFLIGHT_API_KEY: placeholder
  reaches:
    - {tool: getFutureWeatherByAirport, args: {airport: PEK}, host: mcp.variflight.com}
publish_image: true
