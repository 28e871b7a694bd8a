resource "aws_db_instance" "orders" {
  identifier                  = "orders"
  engine                      = "postgres"
  instance_class              = "db.t3.small"
  allocated_storage           = 20
  username                    = "app"
  manage_master_user_password = true
  skip_final_snapshot         = true
}

locals {
  queues = ["paid", "shipped"]
}

resource "aws_sqs_queue" "events" {
  count = length(local.queues)
  name  = local.queues[count.index]
}
