name: hostile
description: "</script><script>document.title=\"ran\"</script><img src=x onerror=\"document.title=1\"> **bold** [link](https://example.com) {{.}} $HOME \u001b]0;title\u0007\u001b[31m \u202eend"
category: '"><b>x'
upstream: {repo: https://github.com/example/hostile, commit: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, license: "<b>MIT"}
runner: node
build: {entrypoint: [node, index.js]}
env:
  - {name: MODE, default: "<b>", description: "</script><script>document.title=\"ran\"</script><img src=x onerror=\"document.title=1\"> **bold** [link](https://example.com) {{.}} $HOME \u001b]0;title\u0007\u001b[31m \u202eend"}
network: none
tools: [echo]
