name: minimax
description: Generate speech, images and video, and clone voices, with MiniMax; it cannot play sound
category: media
keywords: [text to speech, tts, hailuo, audio]
upstream:
  repo: https://github.com/MiniMax-AI/MiniMax-MCP
  package: minimax-mcp
  package_version: 0.0.19
  license: MIT
runner: python
build:
  entrypoint: [minimax-mcp]
filter_stdout: true
env:
  - {name: MINIMAX_API_KEY, required: true, secret: true, description: Your API key}
  - {name: MINIMAX_API_HOST, default: "https://api.minimax.io", description: "The API of your key's region. For mainland China, https://api.minimaxi.com"}
  - {name: MINIMAX_API_RESOURCE_MODE, description: "With local, saves the results as files. The default is url, which returns links"}
  - {name: MINIMAX_MCP_BASE_PATH, default: "/workspace", description: Where results are saved}
mounts:
  - {name: workspace, target: /workspace, writable: true, optional: true, description: "The folder for results, and for the recordings and images to upload"}
tools:
  - text_to_audio
  - list_voices
  - voice_clone
  - play_audio
  - generate_video
  - query_video_generation
  - text_to_image
  - voice_design
# The network is open, since results are downloaded from addresses that the API returns.
smoke:
  env: {MINIMAX_API_KEY: placeholder}
  reaches:
    - {tool: list_voices, host: api.minimax.io}
publish_image: true
