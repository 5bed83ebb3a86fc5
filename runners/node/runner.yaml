images:
  - {version: "24", tag: "docker.io/library/node:24-trixie-slim", digest: "sha256:50c3b2f6988dfc307b86e5301d69611af31f4789bdf232863b07d3b02fe55ae0"}
  - {version: "22", tag: "docker.io/library/node:22-trixie-slim", digest: "sha256:be1e2a3dc2c4fd68cdfadad2a696a280e0d2749098bee509230174d72fb768c6"}
managers: [npm, pnpm8, pnpm10, pnpm11, yarn1, yarn4, bun]
