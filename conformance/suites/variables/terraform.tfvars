a          = "root"
b          = "root"
undeclared = "root"
