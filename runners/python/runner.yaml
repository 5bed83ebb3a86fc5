images:
  - {version: "3.13", tag: "docker.io/library/python:3.13-slim-trixie", digest: "sha256:70729b46c69b4f1e97c4822c1af3df53a1476cf5ddc6c087c0c10bc3a5678c2f"}
  - {version: "3.12", tag: "docker.io/library/python:3.12-slim-trixie", digest: "sha256:05cda9777409a9c3ffddd94a4c476b79f0769a0b4857f0c7ed9226b6800b0d6f"}
managers: [uv, poetry, pip]
