/** Documents as PDF. */
package dev.servelens.internal.render.pdf;
