// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

import {Vault} from "../src/Vault.sol";

interface Vm {
    function envOr(string calldata name, bool otherwise) external view returns (bool);
    function expectRevert(bytes calldata data) external;
}

contract VaultTest {
    Vm constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));
    Vault vault;

    function setUp() public {
        vault = new Vault(10);
    }

    function testDeposits() public {
        vault.deposit(1000);
        vault.deposit(200);
        vault.deposit(8);
        vault.withdraw(4);
        require(vault.held(address(this)) == 1080);
    }

    function testOverdraft() public {
        vm.expectRevert(abi.encodeWithSelector(Vault.TooLittle.selector, 0));
        vault.withdraw(1);
    }

    function testSum() public view {
        uint256[] memory terms = new uint256[](3);
        (terms[0], terms[1]) = (5, 7);
        terms[2] = vm.envOr("UNLUCKY", false) ? 13 : 11;
        require(vault.sum(terms) == 34);
    }
}
