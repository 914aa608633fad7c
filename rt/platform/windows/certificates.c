// rt/platform/windows/certificates.c: the system's store of trusted roots.
#include "rt/platform/windows/win32.h"
#include "rt/platform/windows_only.h"

#include <wincrypt.h>

// An empty list of uses means all of them or none, which the last error tells apart.
static bool vouches_for_servers(const CERT_CONTEXT *certificate) {
    DWORD size = 0;
    CERT_ENHKEY_USAGE *uses = CertGetEnhancedKeyUsage(certificate, 0, NULL, &size) ? malloc(size) : NULL;
    bool is_read = uses && CertGetEnhancedKeyUsage(certificate, 0, uses, &size);
    bool vouches = is_read && !uses->cUsageIdentifier && GetLastError() == (DWORD)CRYPT_E_NOT_FOUND;
    for (DWORD i = 0; is_read && i < uses->cUsageIdentifier; i++)
        vouches |= strcmp(uses->rgpszUsageIdentifier[i], szOID_PKIX_KP_SERVER_AUTH) == 0;
    free(uses);
    return vouches;
}

void windows_each_root(void (*visit)(const unsigned char *encoded, size_t size, void *data), void *data) {
    HCERTSTORE store = CertOpenSystemStoreW(0, L"ROOT");
    if (!store) return;
    for (const CERT_CONTEXT *root = NULL; (root = CertEnumCertificatesInStore(store, root));)
        if (vouches_for_servers(root)) visit(root->pbCertEncoded, root->cbCertEncoded, data);
    CertCloseStore(store, 0);
}
