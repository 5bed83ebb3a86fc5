# flakegen tests a sibling service by name. It gets no engine socket, no privilege and no way out.
#
#   SERVER_IMAGE=my-server docker compose run --rm smoke
#   SERVER_IMAGE=my-server docker compose down
services:
  server:
    image: ${SERVER_IMAGE:?name an image that serves MCP at 0.0.0.0:8080/mcp}
    init: true

  smoke:
    image: ${FLAKEGEN_IMAGE:-localhost/flakegen}
    build: ../..
    command: [smoke, --url, "http://server:8080/mcp"]
    depends_on: [server]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

networks:
  default:
    internal: true
