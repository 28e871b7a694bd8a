variable "notes" {
  default = ["a", "b"]
}

resource "lab_object" "src" {
  count = length(var.notes)
  note  = var.notes[count.index]
}

resource "lab_object" "one" {
  count = length(var.notes)
  lifecycle {
    replace_triggered_by = [lab_object.src[count.index]]
  }
}

resource "lab_object" "attr" {
  count = length(var.notes)
  lifecycle {
    replace_triggered_by = [lab_object.src[count.index].id]
  }
}

resource "lab_object" "all" {
  lifecycle {
    replace_triggered_by = [lab_object.src]
  }
}
