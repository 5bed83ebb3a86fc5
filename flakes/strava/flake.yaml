name: strava
description: Read your Strava activities, segments and routes; to log in, call connect-strava and open http://localhost:8111/setup
category: productivity
keywords: [fitness, running, cycling, gpx, training, heart rate]
upstream:
  repo: https://github.com/r-huijts/strava-mcp
  package: "@r-huijts/strava-mcp-server"
  package_version: 1.2.1
  license: ISC
runner: node
build:
  entrypoint: [node, node_modules/@r-huijts/strava-mcp-server/dist/server.js]
env:
  - {name: STRAVA_CLIENT_ID, description: "The client ID of your own Strava application, such as 123456. The login page also asks for it"}
  - {name: STRAVA_CLIENT_SECRET, secret: true, description: Its secret}
  - {name: STRAVA_ACCESS_TOKEN, secret: true, description: "An access token, instead of the login"}
  - {name: STRAVA_REFRESH_TOKEN, secret: true, description: Its refresh token}
  - {name: ROUTE_EXPORT_PATH, file: write, description: An existing folder in which routes are saved as GPX or TCX}
credentials:
  one_of:
    - [STRAVA_CLIENT_ID, STRAVA_CLIENT_SECRET, STRAVA_ACCESS_TOKEN, STRAVA_REFRESH_TOKEN]
  login: true
state: [/home/mcp/.config/strava-mcp]
network: [www.strava.com]
callback_ports: [8111]
tools:
  - get-athlete-profile
  - get-athlete-stats
  - get-activity-details
  - get-recent-activities
  - list-athlete-clubs
  - list-starred-segments
  - get-segment
  - explore-segments
  - star-segment
  - get-segment-effort
  - list-segment-efforts
  - list-athlete-routes
  - get-route
  - export-route-gpx
  - export-route-tcx
  - get-activity-streams
  - get-activity-laps
  - get-athlete-zones
  - get-all-activities
  - get-activity-photos
  - get-server-version
  - connect-strava
  - disconnect-strava
  - check-strava-connection
smoke:
  env: {STRAVA_ACCESS_TOKEN: placeholder}
  reaches:
    - {tool: get-athlete-profile, host: www.strava.com}
publish_image: true
