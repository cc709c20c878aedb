/** Documents as GitHub-flavoured Markdown. */
package dev.servelens.internal.render.markdown;
