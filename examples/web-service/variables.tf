variable "name" {
  type    = string
  default = "web"
}

variable "port" {
  description = "The port that the service listens on."
  type        = number
  default     = 8080

  validation {
    condition     = var.port >= 1024 && var.port <= 65535
    error_message = "Use a port from 1024 to 65535."
  }
}

variable "vpc_id" {
  type = string
}

variable "subnet_ids" {
  type = list(string)

  validation {
    condition     = length(var.subnet_ids) >= 2
    error_message = "A load balancer needs at least two subnets."
  }
}
