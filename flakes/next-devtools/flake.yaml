name: next-devtools
description: Read errors, routes and logs from a Next.js development server on the host
category: devtools
keywords: [nextjs, react, vercel]
upstream:
  repo: https://github.com/vercel/next-devtools-mcp
  package: next-devtools-mcp
  package_version: "0.4.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/next-devtools-mcp/dist/index.js]
env:
  - name: NEXT_DEVTOOLS_HOST
    default: host.docker.internal
    description: Where the development server listens. If only on loopback, give localhost and --host-port 3000
  - name: NEXT_TELEMETRY_DISABLED
    default: "1"
    description: Sends no usage data
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The projects whose installed Next.js documentation is read
permissions:
  host_access: true
waivers:
  - check: weakened-hardening
    reason: It asks the development server on your machine
tools:
  - browser_eval
  - nextjs_docs
  - nextjs_index
  - nextjs_call
smoke:
  env:
    NEXT_DEVTOOLS_HOST: placeholder.invalid
  setup: |
    mkdir -p /workspace/node_modules/next/dist/docs
    echo '{"version": "16.0.0"}' >/workspace/node_modules/next/package.json
  calls:
    - tool: nextjs_docs
      args: {project_path: /workspace}
      expect:
        - target: result.content[0].text
          matcher: {contains: '"docsAvailable":true'}
  reaches:
    - {tool: nextjs_index, args: {port: "3000"}, host: "placeholder.invalid:3000"}
publish_image: true
