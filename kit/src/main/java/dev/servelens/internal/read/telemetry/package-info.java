/** GPU samples, power packages and Prometheus dumps. */
package dev.servelens.internal.read.telemetry;
