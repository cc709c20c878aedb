/** What each configuration did under load: the concurrency and throughput tables and charts. */
package dev.servelens.internal.present.load;
