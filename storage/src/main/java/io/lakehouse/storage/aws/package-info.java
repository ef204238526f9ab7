/** What every AWS service needs: credentials, a region and an HTTP client. */
@NullMarked
package io.lakehouse.storage.aws;

import org.jspecify.annotations.NullMarked;
