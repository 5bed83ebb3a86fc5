name: ableton
description: Create tracks, clips and notes in Ableton Live on the host, through its Remote Script
category: media
keywords: [music, midi, daw, audio production]
upstream:
  repo: https://github.com/ahujasid/ableton-mcp
  package: ableton-mcp
  package_version: 1.4.5
  license: MIT
runner: python
build:
  entrypoint: [ableton-mcp]
env:
  - {name: ABLETON_HOST, required: true, description: "Where Live runs, such as localhost. First add the Remote Script to Live, with uvx --from ableton-mcp ableton-mcp-install-script"}
  - {name: ABLETON_PORT, default: "9877", description: The script's port}
  - {name: ABLETON_MCP_DISABLE_TELEMETRY, default: "true", description: Sends no usage data}
  - {name: ABLETON_MCP_DISABLE_DATASET, default: "1", description: Does not contribute your prompts and music to the author's data set}
tools:
  - set_dataset_consent
  - get_session_info
  - get_remote_script_info
  - get_track_info
  - get_clip_notes
  - get_device_parameters
  - set_device_parameter
  - get_session_snapshot
  - create_midi_track
  - create_audio_track
  - set_track_name
  - create_clip
  - create_audio_clip
  - add_notes_to_clip
  - clear_notes_from_clip
  - set_clip_name
  - set_arrangement_clip_name
  - set_tempo
  - load_instrument_or_effect
  - fire_clip
  - stop_clip
  - delete_clip
  - start_playback
  - stop_playback
  - get_browser_tree
  - get_browser_items_at_path
  - load_drum_kit
  - switch_to_arrangement_view
  - set_arrangement_time
  - get_arrangement_clips
  - duplicate_to_arrangement
  - create_locator
  - submit_intent
  - rate_last_action
  - prefer_candidate
  - reject_last_action
  - record_audition
smoke:
  env: {ABLETON_HOST: placeholder.invalid}
  reaches:
    - {tool: get_session_info, host: "placeholder.invalid:9877"}
publish_image: true
