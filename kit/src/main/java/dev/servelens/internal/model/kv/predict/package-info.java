/** KV capacity from a model's shape and a server's settings, by each engine's own arithmetic. */
package dev.servelens.internal.model.kv.predict;
