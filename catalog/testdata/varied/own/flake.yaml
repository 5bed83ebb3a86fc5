name: own
upstream: {repo: https://github.com/example/own, commit: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
runner: dockerfile
args: ["--region=${REGION}"]
env:
  - {name: REGION, required: true}
network: none
tools: [regions]
