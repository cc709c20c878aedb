/** Which GPU readings and metrics dumps belong to which run. */
package dev.servelens.internal.study.gpu;
