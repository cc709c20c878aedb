/** Progress updates and their index. */
package dev.servelens.internal.progress;
