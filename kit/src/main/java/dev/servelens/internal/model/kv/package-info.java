/** KV-cache capacity: predicted from a model's configuration, and read from a study's starts. */
package dev.servelens.internal.model.kv;
