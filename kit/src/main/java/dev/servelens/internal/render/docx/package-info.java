/** Documents as Word files. */
package dev.servelens.internal.render.docx;
