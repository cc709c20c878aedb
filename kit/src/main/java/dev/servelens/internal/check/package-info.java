/** Whether runs can be trusted, and whether they meet their targets. */
package dev.servelens.internal.check;
