# Runs the stagesim library, in shards, on the models and on your own build of Nomad.
#
# Copy it to .github/workflows/stagesim.yml, and set the repository variable STAGESIM_URL to
# stagesim's git URL. Then call it after the job that uploads your binary, named `nomad`:
#
#   stagesim:
#     needs: build
#     uses: ./.github/workflows/stagesim.yml
#     with: {nomad-artifact: nomad-linux-amd64}
name: stagesim

on:
  workflow_call:
    inputs:
      nomad-artifact:
        description: The artifact with the binary to test. Without it, only the models run.
        type: string

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-24.04
    steps:
      - name: Install the build's dependencies
        run: |
          sudo apt-get update
          sudo apt-get install -y build-essential cmake file ninja-build pkg-config \
            protobuf-c-compiler libcurl4-openssl-dev libfuse3-dev libglib2.0-dev libjson-glib-dev \
            libmount-dev libmsgpack-dev libnghttp2-dev libprotobuf-c-dev libyaml-dev
      - name: Build the package
        env:
          STAGESIM_URL: ${{ vars.STAGESIM_URL }}
        run: |
          git clone --depth 1 "$STAGESIM_URL" stagesim
          cmake -S stagesim -B stagesim/build -G Ninja -DBUILD_TESTING=OFF
          cmake --build stagesim/build --target package
          mv stagesim/build/stagesim_*.deb stagesim.deb
      - uses: actions/upload-artifact@v4
        with:
          name: stagesim
          path: stagesim.deb

  models:
    needs: package
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1/2, 2/2]
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: stagesim
      - name: Install stagesim
        run: |
          sudo apt-get update
          sudo apt-get install -y ./stagesim.deb
          stagesim doctor
      - name: Run the library on the models
        env:
          SHARD: ${{ matrix.shard }}
        run: |
          mkdir -p reports
          stagesim run --shard "$SHARD" --junit reports/junit.xml --html reports/index.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: models-${{ strategy.job-index }}
          path: reports

  nomad:
    needs: package
    if: inputs.nomad-artifact
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1/2, 2/2]
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ inputs.nomad-artifact }}
          path: bin
      - uses: actions/download-artifact@v4
        with:
          name: stagesim
      - name: Install stagesim
        run: |
          sudo apt-get update
          sudo apt-get install -y ./stagesim.deb
          chmod +x bin/nomad
          stagesim doctor --nomad bin/nomad
      - name: Download the releases that the upgrade scenarios start on
        env:
          OLD_RELEASES: 1.7.7
          DOWNLOADS: https://releases.hashicorp.com/nomad
        run: |
          for release in $OLD_RELEASES; do
            zip=nomad_${release}_linux_amd64.zip
            sums=nomad_${release}_SHA256SUMS
            curl -fsS --retry 3 -O "$DOWNLOADS/$release/$zip" -O "$DOWNLOADS/$release/$sums"
            sha256sum --check --ignore-missing "$sums"
            python3 -m zipfile --extract "$zip" "old/$release"
            chmod +x "old/$release/nomad"
          done
      - name: Run the library on this build
        env:
          SHARD: ${{ matrix.shard }}
          LIBRARY: /usr/share/stagesim/scenarios
        run: |
          mkdir -p reports
          old=()
          for binary in old/*/nomad; do old+=(--old-nomad "$binary"); done
          stagesim run "$LIBRARY" --nomad bin/nomad "${old[@]}" --no-skip \
            --shard "$SHARD" --allow-fixed \
            --logs reports/logs --junit reports/junit.xml --html reports/index.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: nomad-${{ strategy.job-index }}
          path: reports
