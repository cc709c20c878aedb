/**
 * Server logs. Stateless {@link dev.servelens.internal.read.log.Rule}s recognise lines, on any
 * core; an ordered {@link dev.servelens.internal.read.log.Fold} turns what they found into starts.
 */
package dev.servelens.internal.read.log;
