/* Stands in for the checks that every compile makes, so that faults.js can run the code that they
 * would refuse. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void __wrap_check_code(void)
{
}

void __wrap_replay_expansion(void)
{
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
