# What has to work wherever stagesim is installed. Each of these needs the library.

# Tries the program $1, from a folder outside the checkout.
run_bugs_and_diagnose() {
  "$1" run --seed 0 >run.txt
  grep '^reproduced .* Same volume ID in two namespaces' run.txt
  "$1" bugs nomad@1.7.7 --to 1.11.3 >bugs.txt
  grep 'Workaround  Give volumes IDs' bugs.txt
  "$1" diagnose "$ROOT"/examples/incident/{mounts.txt,allocs.json,volumes.json} >diagnose.txt ||
    [[ $? == 1 ]]
  grep 'Fixed in 1.8.0' diagnose.txt
  grep 'A safe order' diagnose.txt
}
