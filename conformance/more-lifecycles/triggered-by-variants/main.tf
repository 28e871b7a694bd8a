variable "v" {
  default = "a"
}

variable "tags" {
  default = { a = "1", b = "1" }
}

resource "terraform_data" "rev" {
  input = var.v
}

resource "lab_object" "src" {
  tags = var.tags
}

resource "lab_object" "x" {
  lifecycle {
    replace_triggered_by = [terraform_data.rev]
  }
}

resource "lab_object" "y" {
  lifecycle {
    replace_triggered_by = [lab_object.src.tags["a"]]
  }
}

resource "lab_object" "z" {
  lifecycle {
    replace_triggered_by  = [lab_object.src]
    create_before_destroy = true
  }
}
