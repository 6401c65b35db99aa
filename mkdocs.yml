site_name: Hegemon
site_description: A Civilization-scale strategy game as a Gymnasium environment
site_dir: build/site
strict: true
hooks: [docs/hooks.py]
exclude_docs: |
  hooks.py
  __pycache__/

nav:
  - Home: index.md
  - Start here:
      - install.md
      - first-game.md
      - training.md
      - compare.md
      - commander.md
      - experiment.md
      - own-network.md
  - Guides:
      - playing.md
      - gauntlet.md
      - tuning.md
      - language-models.md
      - look-ahead.md
      - cloning.md
  - Environments:
      - environments.md
      - command.md
      - other-environments.md
      - several-agents.md
      - observations.md
      - recipes.md
  - The game:
      - glossary.md
      - rules.md
      - games.md
      - ages.md
      - maps.md
  - Players:
      - players.md
      - seat.md
      - contests.md
      - results.md
  - The project:
      - api.md
      - reference.md
      - CHANGELOG.md
      - developing.md
not_in_nav: /source/

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight, toc.integrate]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

extra:
  polyfills: [assets/iframe-worker.js]  # written by the hooks

plugins:
  - search
  - offline
  - mkdocstrings:
      handlers:
        python:
          paths: [build/check]
          options:
            heading_level: 3
            members_order: source
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_root_full_path: false
            show_signature_annotations: true
            show_source: false
            filters: ["!^_"]
