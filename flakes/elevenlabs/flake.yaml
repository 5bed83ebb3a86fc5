name: elevenlabs
description: Make speech and sound and transcribe audio with ElevenLabs
category: media
keywords: [text to speech, tts, voice]
upstream:
  package: elevenlabs-mcp
  package_version: "0.12.2"
  license: MIT
runner: python
build:
  entrypoint: [elevenlabs-mcp]
filter_stdout: true
env:
  - name: ELEVENLABS_API_KEY
    required: true
    secret: true
    description: Your ElevenLabs key
  - name: ELEVENLABS_MCP_BASE_PATH
    default: /workspace
    description: Where audio is saved
  - name: ELEVENLABS_API_RESIDENCY
    description: The region
mounts:
  - {name: workspace, target: /workspace, writable: true, description: Where audio is read and saved}
network: [api.elevenlabs.io, "*.residency.elevenlabs.io"]
tools:
  - text_to_speech
  - speech_to_text
  - text_to_sound_effects
  - search_voices
  - list_models
  - get_voice
  - voice_clone
  - isolate_audio
  - check_subscription
  - create_agent
  - add_knowledge_base_to_agent
  - list_agents
  - get_agent
  - get_conversation
  - simulate_conversation
  - list_conversations
  - speech_to_speech
  - text_to_voice
  - create_voice_from_preview
  - make_outbound_call
  - search_voice_library
  - list_phone_numbers
  - play_audio
  - compose_music
  - create_composition_plan
  - video_to_music
  - upload_music_for_inpainting
smoke:
  env:
    ELEVENLABS_API_KEY: placeholder
  reaches:
    - {tool: search_voices, host: api.elevenlabs.io}
publish_image: true
