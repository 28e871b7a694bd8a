resource "aws_db_instance" "orders" {
  identifier                  = "orders"
  engine                      = "postgres"
  instance_class              = "db.t3.small"
  allocated_storage           = 20
  username                    = "app"
  manage_master_user_password = true
  skip_final_snapshot         = true
  storage_encrypted           = true
}

locals {
  queues = ["paid", "shipped"]
}

resource "aws_sqs_queue" "events" {
  for_each = toset(local.queues)
  name     = each.key
}
