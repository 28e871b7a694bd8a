variables { a = "unused" }
