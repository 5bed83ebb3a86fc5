name: notes
upstream:
  repo: https://github.com/example/servers
  commit: 0123456789abcdef0123456789abcdef01234567
  license: MIT
runner: python
build:
  type: source
  install: null
  entrypoint: ["python", "-m", "notes"]
transport: stdio
tools:
  - search_notes
resources:
  - notes://index
prompts:
  - summarize
labels:
  category: files
  capabilities: [search]
publish_image: false
compliance:
  license_verified: true
  copyright_holders: ["Example"]
