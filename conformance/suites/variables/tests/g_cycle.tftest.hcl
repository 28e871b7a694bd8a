variables { a = run.first.all }
run "first" {
}
